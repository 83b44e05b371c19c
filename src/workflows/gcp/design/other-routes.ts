import table from "../../../../design-refs/gcp/billing-services.yaml";
import type { AiDesign, AiProfile, BillingDesign, BillingProfile } from "../artifacts.ts";
import { rowFor } from "../tables/resource-types.ts";

const SERVICES = new Map(
  Object.entries(table as Record<string, string>).map(([name, target]) => [name.toLowerCase(), target]),
);

export function designFromBill({ services }: BillingProfile): BillingDesign {
  return {
    services: [...new Set(services.map(({ gcp_service }) => gcp_service))].map((gcp_service) => {
      const base = { gcp_service, confidence: "billing_inferred" } as const;
      const aws_service = SERVICES.get(gcp_service.toLowerCase());
      if (aws_service)
        return {
          ...base,
          disposition: "mapped",
          aws_service,
          rationale: "It is the usual counterpart. A bill shows no sizes.",
        };
      if (/^bigquery/i.test(gcp_service))
        return { ...base, disposition: "deferred", rationale: rowFor("google_bigquery_dataset").deferred ?? "" };
      return { ...base, disposition: "needs_review", rationale: "No rule covers this line of the bill." };
    }),
  };
}

/** There is no dated catalogue of models to choose from, and an id is never guessed. */
export function designForModels({ models }: AiProfile): AiDesign {
  const rationale = "phasegate has no catalogue of models. Choose its counterpart by the AI rubric.";
  const ids = [...new Set(models.map(({ model_id }) => model_id))];
  return {
    models: ids.map((model_id) => ({ model_id, disposition: "needs_review", confidence: "inferred", rationale })),
  };
}
