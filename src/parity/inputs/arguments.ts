import { distinct } from "../../data/lists.ts";
import { ADDRESS, ADDRESS_FLAG } from "./words.ts";

const OPTION = /^--?[a-z]/i;
/** Without one of these, a program may act on the real thing. */
const SAFEGUARD =
  /^--?(n$|no-|dry|test|sandbox|offline|local|mock|fake|simul|pretend|check|read-?only|safe|env|profile|stag|dev)/i;
/** With one of these, it may too. */
const HAZARD = /^--?(force|yes|prod|live|real|apply|exec|deploy|publish|push|send|upload|(un)?install|global|system)/i;
const CONVENTIONAL = ["--help", "-h", "--version"];
const UNKNOWN = "--no-such-option";

/** Makes other lists of arguments from one. `isPath` tells whether the project has a file or folder of that name. */
export function argumentEditor(recorded: string[][], sourceOptions: string[], isPath: (path: string) => boolean) {
  const flagOf = (argument = "") => (OPTION.test(argument) ? argument.replace(/=.*/s, "") : "");
  const valueIn = (argument = "") => (OPTION.test(argument) ? argument.replace(/^[^=]*=?/, "") : argument);
  const isLocal = (value: string) => value !== "" && !/^[/~]|\.\./.test(value) && isPath(value);
  const takesValue = (list: string[], at: number) =>
    OPTION.test(list[at] ?? "") && !list[at]?.includes("=") && !OPTION.test(list[at + 1] ?? "-x");
  /** It says where the program works. Without it, a default could lead out of the sandbox. */
  const isPlace = (list: string[], at: number) =>
    ADDRESS.test(valueIn(list[at])) ||
    isLocal(valueIn(list[at])) ||
    ADDRESS_FLAG.test(flagOf(list[at]) || flagOf(list[at - 1]));
  const isFixed = (list: string[], at: number) =>
    isPlace(list, at) || SAFEGUARD.test(list[at] ?? "") || (takesValue(list, at) && isPlace(list, at + 1));
  const isLoose = (list: string[], at: number) =>
    !isFixed(list, at) && !(takesValue(list, at - 1) && isFixed(list, at - 1));
  const unitsOf = (list: string[]) =>
    list.flatMap((_, at) => (isLoose(list, at) ? [{ at, size: takesValue(list, at) ? 2 : 1 }] : []));
  const withValue = (list: string[], at: number, value: string) =>
    list.with(at, flagOf(list[at]) ? `${flagOf(list[at])}=${value}` : value);

  const known = new Set(recorded.flat().map(flagOf));
  const borrowed = recorded.flatMap((list) =>
    unitsOf(list).flatMap(({ at, size }) => (flagOf(list[at]) ? [list.slice(at, at + size)] : [])),
  );
  const unrecorded = sourceOptions.filter(
    (option) => !known.has(option) && !ADDRESS_FLAG.test(option) && !CONVENTIONAL.includes(option),
  );
  const options = [...borrowed, ...unrecorded.flatMap((option) => [[option], [option, "1"]])]
    .filter(([flag = ""]) => !HAZARD.test(flag))
    .sort((a, b) => a.length - b.length);

  return {
    /** Whether it has an option that no boundary has. */
    isUntried: (list: string[]) => list.some((argument) => !known.has(flagOf(argument)) && flagOf(argument) !== ""),
    /** What any program is given sooner or later. Paths of the project go only where no default can lead elsewhere. */
    conventional: (list: string[], staysInSandbox: boolean): string[][] => {
      const isGuarded =
        recorded.flat().some((argument) => SAFEGUARD.test(argument)) ||
        list.some((argument) => ADDRESS_FLAG.test(flagOf(argument)) || /:\/\/|^[/~]/.test(valueIn(argument)));
      const least = staysInSandbox && !isGuarded ? [] : list.filter((_, at) => !isLoose(list, at));
      return [least, ...CONVENTIONAL.map((option) => [...least, option]), [...list, UNKNOWN]];
    },
    /** Without each option, with and without the word after it, which may or may not be its value. */
    dropped: (list: string[]): string[][] =>
      unitsOf(list)
        .filter(({ at }) => !takesValue(list, at - 1))
        .flatMap(({ at, size }) => distinct([size, 1]).map((count) => list.toSpliced(at, count))),
    /** With each option of another boundary or of the source, before its first option so that a subcommand stays first. */
    added: (list: string[]): string[][] => {
      const first = list.findIndex((argument) => argument.startsWith("-"));
      const places = first < 0 ? distinct([0, list.length]) : [first];
      // One that may take a value goes last, or it could take a safeguard as that.
      const mayTakeValue = (option: string[]) => option.length === 1 && !known.has(option[0] ?? "");
      const placesOf = (option: string[]) => (first >= 0 && mayTakeValue(option) ? [list.length] : places);
      return options
        .filter(([flag = ""]) => !list.includes(flag))
        .flatMap((option) => placesOf(option).map((at) => list.toSpliced(at, 0, ...option)));
    },
    /** With each of the project's paths spelled otherwise or missing. `~` is the sandbox's own home. */
    respelled: (list: string[], mayUseHome: boolean): string[][] =>
      list.flatMap((argument, at) => {
        const path = valueIn(argument);
        if (!isLocal(path)) return [];
        const home = mayUseHome ? [isPath(`${path}/.`) ? "~" : `~/${path}`] : [];
        return [...home, `${path}/`, `./${path}`, `${path}-missing`].map((other) => withValue(list, at, other));
      }),
    /** With each value that is data changed, unless the change makes it a path or an option. */
    reworded: (list: string[], change: (value: string) => string): string[][] =>
      list.flatMap((argument, at) => {
        const value = valueIn(argument) && isLoose(list, at) ? change(valueIn(argument)) : "";
        return value && !ADDRESS.test(value.trim()) && !OPTION.test(value) ? [withValue(list, at, value)] : [];
      }),
  };
}
