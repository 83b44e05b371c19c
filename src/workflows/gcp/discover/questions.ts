import { InputError } from "../../../project/input-error.ts";
import type { Context, Question } from "../../../runner/workflow.ts";
import { type ChosenRoots, chooseRoots, proposedSystems, readSystem } from "../../../sources/gcp/inventory/root.ts";
import { unsetVariables } from "../../../sources/gcp/inventory/switched-off.ts";
import type { TerraformChoices } from "../artifacts.ts";

/** Which roots to read, and then whether production sets the variables that keep resources off. */
export async function discoverQuestions(context: Context): Promise<Question[]> {
  if (context.choice("defaults")) return [];
  const choices = context.choice<TerraformChoices>("terraform") ?? {};
  try {
    const chosen = await chooseRoots(context.project, choices);
    const reading = readSystem(context.project, chosen, choices);
    // A fault in the proposed system is no reason not to offer the others.
    if (chosen.by === "default")
      return [
        rootQuestion(
          await reading.then(
            ({ roots }) => roots,
            () => chosen,
          ),
        ),
      ];
    return unsetVariables((await reading).configuration.switchedOff, Object.keys(choices.variables_set ?? {}))
      .filter(({ matters, takesPlaceholder }) => matters && takesPlaceholder)
      .map(({ name, file, line, description }) => ({
        key: `variable_set@${name}`,
        prompt: `Does production set the variable ${name}? Its value is not needed.`,
        why: `${file}:${line}: ${description}`,
        options: ["yes", "no"],
      }));
  } catch (error) {
    // Whatever stops the Terraform from being read stops the step too, which reports it.
    if (error instanceof InputError) return [];
    throw error;
  }
}

function rootQuestion(roots: ChosenRoots): Question {
  const options = proposedSystems(roots).map((dirs) => dirs.join(","));
  return {
    key: "root",
    prompt: "Which roots make up the system to move?",
    why: "Roots that are named together, with commas, get one design and one estimate. Each other environment needs its own run.",
    options,
    default: options[0],
  };
}
