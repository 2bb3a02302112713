import config from "../playwright.config.js";

export default {
  ...config,
  testMatch: "*.soak.js",
  outputDir: "../../target/soak-results",
  workers: 1,
  timeout: 3_600_000,
};
