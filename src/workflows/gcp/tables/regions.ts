import table from "../../../../design-refs/gcp/regions.yaml";

interface Region {
  edge: string;
  pair: string;
  same: string[];
  near?: string[];
}

const { priced, others } = table as { priced: Record<string, Region>; others: string[] };

export const PRICED_REGIONS = new Map(Object.entries(priced));
export const AWS_REGIONS = [...PRICED_REGIONS.keys(), ...others];

export function nearestAwsRegion(gcpRegion: string): { region: string; sameCountry: boolean } | undefined {
  for (const [region, { same, near = [] }] of PRICED_REGIONS) {
    if (same.includes(gcpRegion) || near.includes(gcpRegion)) return { region, sameCountry: same.includes(gcpRegion) };
  }
  return undefined;
}
