import type { Problem } from "../../../runner/failure.ts";

export interface Listed {
  id: string;
  path: (string | number)[];
}

/** Both ways: nothing dropped, nothing invented, nothing twice. */
export function sameSet(
  file: string,
  list: string,
  listed: Listed[],
  upstream: string[],
  upstreamName: string,
): Problem[] {
  const wanted = new Set(upstream);
  const seen = new Set<string>();
  const problems = listed.flatMap(({ id, path }): Problem[] => {
    if (seen.has(id)) return [{ file, path, message: `${id} is listed twice.` }];
    seen.add(id);
    return wanted.has(id) ? [] : [{ file, path, message: `${id} is not in ${upstreamName}.` }];
  });
  const dropped = [...wanted].filter((id) => !seen.has(id));
  return [
    ...problems,
    ...dropped.map(
      (id): Problem => ({
        file,
        path: [list],
        reason: "missing",
        message: `${id} is in ${upstreamName}, and is not here.`,
      }),
    ),
  ];
}
