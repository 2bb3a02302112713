/** Vite gives a file's text. */
declare module "*?raw" {
  const text: string;
  export default text;
}

/** Vite gives a file's address. */
declare module "*?url" {
  const address: string;
  export default address;
}
