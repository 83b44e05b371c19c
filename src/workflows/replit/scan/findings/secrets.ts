import { INLINED_VARIABLE } from "../../../../code/environment.ts";
import { replaceSecrets } from "../../../../secrets/commands.ts";

const SECRET =
  /SECRET|PASS(WORD|WD)?($|_)|TOKEN|(?<!PUBLISHABLE_|PUBLIC_|ANON_)KEY|CREDENTIAL|PRIVATE(?!_OBJECT_DIR)|(DATABASE|DB|MONGO\w{0,60}|REDIS|POSTGRES\w{0,60})_UR[LI]|DSN|WEBHOOK/i;

export function isSecretName(name: string): boolean {
  return SECRET.test(name) && !INLINED_VARIABLE.test(name);
}

/** A variable's or a flag's value becomes that variable, so that the command still runs once it is set. */
export function withoutSecrets(line: string): string {
  const variableFor = (name: string) => name.replace(/^-+/, "").replace(/\W/g, "_").toUpperCase();
  return replaceSecrets(
    line.replace(/:\/\/[^/\s@]{1,400}@/g, "://REDACTED@"),
    ({ name }) => (name ? `"$${variableFor(name)}"` : "REDACTED"),
    (value, name) => !/^[$-]/.test(value) && (name === undefined || isSecretName(variableFor(name))),
  );
}
