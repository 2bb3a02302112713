export { bases, defaultModel, fitnessLink } from "#files";
