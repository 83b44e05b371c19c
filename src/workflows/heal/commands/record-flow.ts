import type { Handler, Input, Io } from "../../../command-api/command.ts";
import { untilInterrupted } from "../../../exec/cleanup.ts";
import type { Boundary } from "../../../parity/boundaries.ts";
import { explain } from "../../../parity/observe.ts";
import { refusedCalls } from "../../../parity/outbound/guard.ts";
import { inheritedEnvironment } from "../../../parity/sandbox/environment.ts";
import { secretFilter } from "../../../parity/secrets.ts";
import { readHar } from "../../../parity/web/har.ts";
import { STOP_PATH, startProxy } from "../../../parity/web/proxy.ts";
import { type Exchange, flowOf } from "../../../parity/web/recording.ts";
import { withServer } from "../../../parity/web/serve.ts";
import { InputError } from "../../../project/input-error.ts";
import { counted, listed, plain } from "../../../report/text.ts";
import { UsageError } from "../../../runner/failure.ts";
import { boundaryFrom, numberFlag } from "./boundary-flags.ts";
import { editList, withBoundaries } from "./edit-boundaries.ts";

const LONGEST_RECORDING_SECONDS = 4 * 3600;
const MAX_PORT = 65_535;

export const recordCommand: Handler = async (input, io) => {
  const own = { id: input.id, command: input.command, new_command: input.new, component: input.component };
  const draft = boundaryFrom(input, { ...own, requests: ["GET /"] });
  let project = "";
  // What would refuse the boundary must do so before a person has spent time on recording it.
  await editList(input, io, (list) => {
    project = list.project;
    withBoundaries(list, [draft], input);
    return undefined;
  });
  const exchanges = input.har === undefined ? await fromUse(draft, project, input, io) : fromHar(input, io);
  const { requests, variables, assets } = flowOf(exchanges, draft.id, process.env);
  if (requests.length === 0) throw new InputError("No page was requested through the proxy, so nothing was recorded.");
  const result = await editList(input, io, (list) =>
    withBoundaries(list, [boundaryFrom(input, { ...own, requests })], input),
  );
  const unset = variables.filter(({ name, value }) => process.env[name] !== value);
  io.say(
    `Recorded ${counted(requests.length, "request")}${assets > 0 ? `, and left out ${assets} for scripts, styles, fonts and images` : ""}.`,
    ...unset.map(({ name, origin }) => plain(`Before the capture, export ${name}: the value of ${origin}.`)),
  );
  return {
    ...result,
    data: { ...result.data, requests: requests.length, variables: variables.map(({ name }) => name) },
  };
};

export function fromHar(input: Input, io: Io): Exchange[] {
  const { exchanges, origin, others } = readHar(io.cwd, String(input.har), input.origin as string | undefined);
  if (others.length > 0)
    io.say(
      plain(
        `Took the requests to ${origin}, and left out those to ${listed(others, 3)}. Choose another with --origin.`,
      ),
    );
  return exchanges;
}

async function fromUse(boundary: Boundary, project: string, input: Input, io: Io): Promise<Exchange[]> {
  const port = numberFlag(input, "port", 1);
  if (port !== undefined && (port > MAX_PORT || !Number.isInteger(port)))
    throw new UsageError(`--port takes a whole number up to ${MAX_PORT}.`);
  const env = inheritedEnvironment();
  const served = await withServer(
    { project, boundary, env, lifeSeconds: LONGEST_RECORDING_SECONDS },
    async (address) => {
      const proxy = await startProxy(address, port);
      // On standard error, since --json holds back everything else until the end.
      io.complain(
        `Use the old app at ${proxy.url}, from its sign-in on. To finish, press Ctrl-C or open ${proxy.url}${STOP_PATH}.`,
      );
      await untilInterrupted(proxy.stopped);
      return proxy.close();
    },
  );
  if ("fault" in served)
    throw new InputError(
      secretFilter(project, [env], [])
        .hide(explain(served))
        .replace(/\p{Cs}/gu, ""),
    );
  if (served.outbound) io.say(refusedCalls(served.outbound));
  return served.result;
}
