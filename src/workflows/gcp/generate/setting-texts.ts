import { remember } from "../../../data/lists.ts";
import type { Model } from "../../../infra/model.ts";
import { InputError } from "../../../project/input-error.ts";
import type { Context } from "../../../runner/workflow.ts";
import { readModel } from "../../../sources/gcp/read-model.ts";
import { createResourceGraph } from "../../../sources/gcp/resource-graph.ts";
import { CLUSTERS, type Clusters, INVENTORY, type Inventory, type InventoryResource } from "../artifacts.ts";
import { mayRender } from "../discover/rendering.ts";
import { modelOf } from "../model.ts";

type Setting = NonNullable<InventoryResource["settings"]>[number];
/** By the holder's address and the setting's path. */
export type SettingTexts = Map<string, Setting["parts"]>;

const readings = new WeakMap<Inventory, Promise<SettingTexts>>();

/** The inventory has only outlines of the settings, since any may be a secret. Their text is read from the source. */
export function readSettingTexts(context: Context & { isPreview?: boolean }): Promise<SettingTexts> {
  const inventory = context.read<Inventory>(INVENTORY);
  return remember(readings, inventory, async () => {
    const texts: SettingTexts = new Map();
    if (outlinesIn(inventory).length === 0) return texts;
    const project = await context.original();
    if (!project) return texts;
    const { scanInventory } = await import("../../../sources/gcp/inventory/scan.ts");
    const { inventoryChoices } = await import("../discover/step.ts");
    const found = await scanInventory(project, {
      ...inventoryChoices(context),
      mayRender: (commands) => !context.isPreview && mayRender({ ...context, requireCommands: undefined }, commands),
      withTexts: true,
    });
    mapSettings(found.inventory, (key, setting) => texts.set(key, setting.parts) && setting);
    return texts;
  });
}

/** The Terraform cannot be written from an outline. */
export async function requireSettingTexts(context: Context): Promise<SettingTexts> {
  const texts = await readSettingTexts(context);
  const lost = outlinesIn(context.read<Inventory>(INVENTORY)).find((key) => !texts.has(key));
  if (!lost) return texts;
  throw new InputError(
    `The value of ${lost} is read from the source that discover passed, and was not found there. Restore that code, or approve rendering its charts on this machine.`,
    { file: INVENTORY, remedy: "verify" },
  );
}

export function modelWithTexts(context: Context, texts: SettingTexts): Model {
  if (texts.size === 0) return modelOf(context);
  const inventory = context.read<Inventory>(INVENTORY);
  const whole = mapSettings(inventory, (key, setting) =>
    setting.is_outline ? { ...setting, parts: texts.get(key) } : setting,
  );
  return readModel(createResourceGraph(whole, context.readIfThere<Clusters>(CLUSTERS)));
}

/** What `find` still sees once it has the source's own words, which are read only if it sees something without. */
export async function despiteSourceText<Found>(
  context: Context,
  find: (sourceText: string) => Found[] | Promise<Found[]>,
): Promise<Found[]> {
  if (!context.has(INVENTORY)) return find("");
  const inventory = JSON.stringify(context.read(INVENTORY));
  if ((await find(inventory)).length === 0) return [];
  return find(inventory + JSON.stringify([...(await readSettingTexts(context)).values()]));
}

function outlinesIn(inventory: Inventory): string[] {
  const keys: string[] = [];
  mapSettings(inventory, (key, setting) => {
    if (setting.is_outline) keys.push(key);
    return setting;
  });
  return keys;
}

function mapSettings(inventory: Inventory, change: (key: string, setting: Setting) => Setting): Inventory {
  const changed = <Holder extends { settings?: Setting[] }>(address: string, holder: Holder): Holder => ({
    ...holder,
    settings: holder.settings?.map((setting) =>
      change(`${address} ${setting.path} ${setting.name ?? ""}`.trim(), setting),
    ),
  });
  return {
    ...inventory,
    resources: inventory.resources.map((resource) => changed(resource.address, resource)),
    kubernetes: inventory.kubernetes?.map((each) => ({
      ...each,
      workloads: each.workloads.map((workload) => ({
        ...workload,
        containers: workload.containers?.map((container) =>
          changed(`${each.cluster} ${workload.kind}/${workload.name} ${container.name}`, container),
        ),
      })),
    })),
  };
}
