export default {
  testMatch: "*.test.js",
  outputDir: "../target/test-results",
  reporter: "list",
  // The clips play in real time, so few tests run at once, and they wait patiently.
  workers: 2,
  timeout: 120_000,
  expect: { timeout: 45_000 },
};
