import type { Problem } from "../../../../runner/failure.ts";
import type { CheckContext } from "../../../../runner/workflow.ts";
import { BILLING_ESTIMATE, type Estimate } from "../../artifacts.ts";
import { sealOf, unconfirmed } from "../../prices/record.ts";
import { shippedEdition } from "../../tables/price-book.ts";
import { subjectOf } from "./subject.ts";

const EARLIER = "It is in the form of an earlier release, and was not finished by one.";

/**
 * The rates that the estimate records are real ones. The shipped book keeps every edition. Refreshed rates must be in
 * this machine's cache when the estimate is handed off; afterwards, and elsewhere, their seal shows that they are whole.
 */
export function ratesAreRecorded(context: CheckContext): Problem[] {
  const subject = subjectOf(context);
  if (!subject) {
    const isBare = context.has(BILLING_ESTIMATE) && !context.read<Partial<Estimate>>(BILLING_ESTIMATE).lines;
    return isBare && !context.isRecheck
      ? [{ file: BILLING_ESTIMATE, path: ["lines"], reason: "missing", message: EARLIER }]
      : [];
  }
  const { edition = 1, refreshed } = subject.estimate.price_book;
  const at = (key: string, message: string) => [subject.fault(["price_book", key], message)];
  if (subject.isFirstRelease && !context.isRecheck) return at("edition", EARLIER);
  if (edition > shippedEdition())
    return at("edition", `The book has only ${shippedEdition()} editions. Upgrade phasegate, or price it again.`);
  if (!refreshed) return [];
  if (refreshed.seal !== sealOf(refreshed)) return at("refreshed", "The recorded rates have been edited.");
  const [wrong] = unconfirmed(refreshed).filter(({ known }) => known || !context.wasCompleted);
  if (!wrong) return [];
  const message = `The rate ${wrong.key} is not one that was fetched on this machine.`;
  return [{ ...subject.fault("price_book.refreshed", message), fix: "step estimate --set prices=latest" }];
}
