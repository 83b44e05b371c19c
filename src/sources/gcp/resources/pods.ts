import type { ClusterContents } from "../../../generated/gcp/gcp-resource-inventory.ts";
import { unknown } from "../../../infra/field.ts";
import type { PodContainerFacts } from "../../../infra/kubernetes.ts";
import { SQL_PROXY } from "./containers.ts";
import type { ReaderInput } from "./reader.ts";
import { templateOf } from "./templates.ts";

type Workload = ClusterContents["workloads"][number];
type Setting = NonNullable<Workload["containers"]>[number]["settings"][number];

export function readPodContainers(input: ReaderInput, { containers = [], images }: Workload): PodContainerFacts[] {
  const { implied } = input.attributes;
  const targetsOf = ({ refers_to = [] }: Setting) => refers_to.flatMap((address) => input.graph.get(address) ?? []);
  const isProxy = (at: number) => SQL_PROXY.test(images[at] ?? "");
  const databases = containers
    .find((_, at) => isProxy(at))
    ?.settings.flatMap(targetsOf)
    .filter(({ type }) => type === "google_sql_database_instance");
  // The proxy of a database that is not in the inventory is still needed.
  const proxied = databases?.length ? databases : undefined;
  return containers.map(
    ({ name, is_init, runs_to_end, user, has_unread_variables, health_path, mounts = [], settings }, at) => {
      const valueIn = (setting: Setting) =>
        templateOf(input, { parts: setting.parts, targets: targetsOf(setting) }, { name: setting.name, proxied });
      const words = (key: string) => {
        const found = settings.filter(({ path }) => path.startsWith(key));
        return found.length > 0 ? found.map(valueIn) : undefined;
      };
      const environment = settings.flatMap((setting) => {
        const { name, same_as: sameAs, refers_to: refersTo = [] } = setting;
        return name ? implied({ name, value: valueIn(setting), sameAs, refersTo }) : [];
      });
      return {
        name,
        isInit: is_init,
        runsToEnd: runs_to_end,
        user,
        proxies: isProxy(at) ? proxied?.map(({ address }) => address) : undefined,
        image: implied(images[at] ?? ""),
        healthPath: health_path,
        command: words("command"),
        args: words("args"),
        environment: [
          ...environment,
          ...(has_unread_variables ? [unknown("A ConfigMap or Secret was not read.")] : []),
        ],
        folders: mounts.map((mount) => ({
          ...mount,
          files: mount.files?.map(({ setting, ...file }) => ({
            ...file,
            text: settings.filter(({ path }) => path === setting).map(valueIn)[0],
          })),
        })),
      };
    },
  );
}
