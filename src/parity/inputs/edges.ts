import { distinct } from "../../data/lists.ts";

const MAX_LITERALS = 25;
const MAX_PICTURES = 6;
/** None of these is exact in binary, so taking it and its complement from a limit may leave a remainder. */
const FRACTIONS = [0.3, 0.1, 0.7];

/** A COBOL field's PIC clause. */
export interface FieldFormat {
  name: string;
  /** Digits before the point, or characters of text. */
  whole: number;
  decimals: number;
  isText: boolean;
}

/** What the source says about the values that matter to it. Those that it compares with come first. */
export interface Literals {
  numbers: number[];
  strings: string[];
  pictures: FieldFormat[];
  /** Numbers as only its own way of reading them allows. */
  spellings?: string[];
  syntax?: SourceSyntax;
}

/** What the source says about the form of its input. */
export interface SourceSyntax {
  /** Such as `--verbose`. */
  options: string[];
  /** The paths and the HTTP methods that it names. */
  routes: string[];
  methods: string[];
  /** Whether it names no absolute path and no server, so that with no arguments it has nowhere else to go. */
  staysInSandbox: boolean;
  /** Its regular expressions. */
  patterns: string[];
  /** Its strings that are only punctuation. */
  marks: string[];
  /** Whether it reads `~` as `$HOME`, which lies in the sandbox. */
  expandsHome: boolean;
  /** Whether it asks for the local time. */
  readsClock?: boolean;
  /** What is special to the functions that it calls. */
  specials?: SpecialText[];
}

/** A text to try in place of a recorded value that matches `values`. VALUE in it stands for that value. */
export interface SpecialText {
  values: RegExp;
  text: string;
}

export type ValueKind = "int" | "number" | "text";

/** Values worth trying in a slot, the most ordinary first. A slot named after a COBOL field takes that field's PIC. */
export function edgeValues(name: string, kind: ValueKind | undefined, literals: Literals): string[] {
  const spelled = (text: string) => text.toUpperCase().replaceAll("_", "-");
  const own = literals.pictures.filter((picture) => `-${spelled(picture.name)}`.endsWith(`-${spelled(name)}`));
  const sized = new Map(
    (own.length > 0 ? own : literals.pictures).map((picture) => [
      `${picture.isText} ${picture.whole} ${picture.decimals}`,
      picture,
    ]),
  );
  const pictures = (isText: boolean) =>
    [...sized.values()].filter((picture) => picture.isText === isText).slice(0, MAX_PICTURES);
  const meant = kind ?? (own[0] && (own[0].isText ? "text" : "number"));
  if (meant === "text") return distinct(texts(literals, pictures(true)));
  const numeric = numbers(literals, pictures(false), own.length > 0 && own.every(({ decimals }) => decimals === 0));
  if (meant === "int") return distinct(numeric.filter((value) => /^(0|-?[1-9]\d*)$/.test(value)));
  return distinct(meant === "number" ? numeric : [...numeric, ...texts(literals, pictures(true))]);
}

/** Two amounts that add up to one of the source's numbers exactly. */
export function pairsToLimits({ numbers }: Literals): [string, string][] {
  const limits = numbers.filter((limit) => limit >= 10).slice(0, 5);
  return limits.flatMap((limit) =>
    FRACTIONS.map((part): [string, string] => [(limit - part).toFixed(2), part.toFixed(2)]),
  );
}

function numbers(literals: Literals, pictures: FieldFormat[], isWhole: boolean): string[] {
  const limits = literals.numbers.slice(0, MAX_LITERALS);
  const tidy = (value: number) => String(Number(value.toPrecision(15)));
  const near = (...steps: number[]) => limits.flatMap((limit) => steps.map((step) => tidy(limit + step)));
  const fitted = pictures.flatMap(({ whole, decimals }) => {
    const [nines, fraction] = ["9".repeat(whole) || "0", "9".repeat(decimals)];
    const overlong = `1${"2".repeat(whole)}`;
    const precise =
      decimals > 0
        ? [`${nines}.${fraction}`, `0.${"0".repeat(decimals - 1)}1`, `0.${fraction}9`, `1.${"0".repeat(decimals)}5`]
        : [];
    return [nines, `1${"0".repeat(whole)}`, overlong, `-${nines}`, ...precise];
  });
  const grouped = [1000, ...limits]
    .filter((limit) => limit >= 1000)
    .slice(0, 3)
    .map((limit) => limit.toLocaleString("en-US"));
  return [
    ...["1", ...near(0), "0", "-1", ...fitted, ...near(-1, 1)],
    ...limits
      .filter((limit) => limit > 1)
      .slice(0, 3)
      .map((limit) => tidy(-limit)),
    ...(isWhole
      ? ["1.5"]
      : ["0.5", "2.5", "1.005", "0.999", ...near(-0.01, 0.01).filter((value) => Math.abs(Number(value)) > 5)]),
    ...[...grouped, ...near(-2, 2), "010", "+1", " 1", "1e3", "2147483648", "", "abc"],
  ];
}

function texts({ strings }: Literals, pictures: FieldFormat[]): string[] {
  const own = strings.slice(0, MAX_LITERALS);
  const filled = pictures.flatMap(({ whole }) => ["x".repeat(whole), `${"x".repeat(whole)}y`]);
  const varied = own
    .slice(0, 5)
    .flatMap((text) => [text.toLowerCase(), text.toUpperCase(), `${text} `, ` ${text}`, `${text}x`]);
  return ["abc", ...own, "", " ", ...filled, ...varied, "é", "O'Neil", "a,b", "0"];
}
