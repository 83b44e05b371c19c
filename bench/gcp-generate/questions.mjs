import { readFileSync } from "node:fs";
import { join } from "node:path";

/** What is made on AWS or chosen for it: no repository for GCP holds one. A secret is asked for as its ARN. */
const NOT_IN_ANY = /^(arns?|password|ami|ranges|domain|email|ip)$/;
/** A variable of the source that has no value, a PrivateLink service, and a state machine, which must be written anew. */
const NO_VALUE = /^What takes the place of |^The PrivateLink service/;

/**
 * The questions of a run whose answer is in the repository. Every one counts, unless it is of a kind above, or is a setting
 * that the inventory says depends on a variable with no value. So does a function whose code was not found.
 */
export function answeredByRepository(run) {
  const read = (name) => JSON.parse(readFileSync(join(run, name), "utf8"));
  const { variables, by_hand } = read("generation-infra.json");
  const { resources } = read("gcp-resource-inventory.json");
  const dependsOnUnset = (description, name) => {
    const { unknowns = [], config } = resources.findLast(({ address }) => description.includes(address)) ?? {};
    const nameAt = (path) =>
      path
        .replace(/value$/, "name")
        .split(".")
        .reduce((block, key) => block?.[key], config);
    const unknown = unknowns.find(({ path }) => path.endsWith(`.${name}`) || nameAt(path) === name);
    // The data source gives the provider's project, so it is unknown only when that is.
    return unknown?.variables.length > 0 || (name === "PROJECT_ID" && /data\.google_project/.test(unknown?.reason));
  };
  const asked = variables
    .filter(
      ({ name, kind, description }) =>
        !NOT_IN_ANY.test(kind) && !NO_VALUE.test(description) && !name.endsWith("_definition"),
    )
    .flatMap(({ name, description, keys = [/^The variable (\w+)/.exec(description)?.[1] ?? name] }) =>
      keys.filter((key) => !dependsOnUnset(description, key)),
    );
  const unfound = by_hand.filter(({ task }) => task.startsWith("The function's code was not found"));
  return [...asked, ...unfound.map(({ subject }) => `the code of ${subject}`)];
}
