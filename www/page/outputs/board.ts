import { Signal } from "../signal.js";

/** The rate of a micro:bit. An Arduino gets it from `Serial.begin(115200)`. */
const BAUD_RATE = 115_200;

interface Port extends EventTarget {
  writable: WritableStream<Uint8Array>;
  open(options: { baudRate: number }): Promise<void>;
  close(): Promise<void>;
}

const { serial } = navigator as { serial?: { requestPort(): Promise<Port> } };

/** A micro:bit, an Arduino or another device on a serial port, which only the visitor can choose. */
export class Board {
  /** Sent when `isConnected` changes. */
  readonly changed = new Signal();
  readonly isPossible = serial !== undefined;
  #link: { port: Port; writer: WritableStreamDefaultWriter<Uint8Array> } | undefined;

  get isConnected(): boolean {
    return this.#link !== undefined;
  }

  async connect(): Promise<void> {
    const port = await serial?.requestPort().catch((error: Error) => {
      // That is what closing the browser's list gives.
      if (error.name !== "NotFoundError") throw error;
    });
    if (!port) return;
    await port.open({ baudRate: BAUD_RATE }).catch((cause) => {
      throw new Error("The board did not open. Close whatever else uses it, such as its editor.", {
        cause,
      });
    });
    port.addEventListener("disconnect", () => this.#link?.port === port && this.disconnect(), {
      once: true,
    });
    this.#link = { port, writer: port.writable.getWriter() };
    this.changed.send();
  }

  async disconnect(): Promise<void> {
    const link = this.#link;
    this.#link = undefined;
    this.changed.send();
    link?.writer.releaseLock();
    // One that was unplugged is closed already.
    await link?.port.close().catch(() => {});
  }

  async writeLine(line: string): Promise<void> {
    if (!this.isPossible)
      throw new Error("This browser cannot reach a board. Use Chrome or Edge on a computer.");
    if (!this.#link) throw new Error("No board is connected. Connect it on the Outputs tab.");
    await this.#link.writer.write(new TextEncoder().encode(`${line}\n`)).catch(async (cause) => {
      await this.disconnect();
      throw new Error("The board stopped listening. Connect it again on the Outputs tab.", {
        cause,
      });
    });
  }
}
