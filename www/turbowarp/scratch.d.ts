// What the extension uses of TurboWarp: https://docs.turbowarp.org/development/extensions/unsandboxed

declare const Scratch: {
  extensions: { unsandboxed: boolean; register(extension: object): void };
  canRecordVideo(): Promise<boolean>;
  vm: {
    extensionManager: { refreshBlocks(id: string): unknown };
    runtime: {
      startHats(opcode: string, fields: Record<string, string>): void;
      on(event: "PROJECT_START", listener: () => void): void;
      ioDevices: {
        video: {
          enableVideo(): Promise<void> | null;
          disableVideo(): void;
          provider: { video: HTMLVideoElement | null } | null;
        };
      };
    };
  };
};
