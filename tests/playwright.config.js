export default {
  testMatch: "*.test.js",
  outputDir: "../target/test-results",
  reporter: "list",
  // The clips play in real time, so tests do not compete for cores, and they wait patiently.
  workers: 1,
  timeout: 120_000,
  expect: { timeout: 45_000 },
};
