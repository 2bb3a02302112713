import base from "../playwright.config.js";

export default { ...base, testMatch: "*.toolchain.js", outputDir: "../../target/test-results" };
