export { corpus } from "./corpus.mjs";
export { speed } from "./speed.mjs";
