import { groupBy } from "../../../data/lists.ts";
import type { Context } from "../../../runner/workflow.ts";
import { PREFERENCES, type Preferences } from "../artifacts.ts";
import { bullets } from "./bullets.ts";

const WHO = { user: "You chose", extracted: "Read from your files", default: "Assumed" };

export function clarifyCard(context: Context): string[] {
  const { design_constraints, resource_constraints = {} } = context.read<Preferences>(PREFERENCES);
  const byChooser = groupBy(Object.entries(design_constraints), ([, { chosen_by }]): string => chosen_by);
  const general = Object.entries(WHO).flatMap(([chooser, label]) => {
    const answers = byChooser.get(chooser)?.map(([key, { value }]) => `${key}=${value}`);
    return answers ? [`${label}: ${answers.join(", ")}`] : [];
  });
  const single = Object.entries(resource_constraints).flatMap(([address, own]) =>
    Object.entries(own).map(
      ([key, { value, chosen_by, source }]) =>
        `${key}@${address}=${value} (${WHO[chosen_by].toLowerCase()}${chosen_by === "default" ? `: ${source}` : ""})`,
    ),
  );
  return [
    bullets("Answers (change one with --set KEY=VALUE):", general),
    bullets("For single resources:", single, 6, PREFERENCES),
  ];
}
