export { linesMatchTheBook, totalsAddUp } from "./estimate-arithmetic.ts";
export { linesCoverTheDesign } from "./estimate-coverage.ts";
export { recommendationFollows } from "./estimate-recommendation.ts";
