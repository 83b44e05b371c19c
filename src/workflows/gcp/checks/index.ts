import type { Check } from "../../../runner/workflow.ts";
import { AI_DESIGN, BILLING_DESIGN, BILLING_ESTIMATE, ESTIMATE } from "../artifacts.ts";

/** By the names that the playbooks use, in the order of the phases. */
export const checks: Record<string, Check> = {
  "discovery-matches-project": async (context) =>
    (await import("./discover/matches.ts")).discoveryMatchesProject(context),
  "capture-is-made": async (context) => (await import("./discover/capture.ts")).captureIsMade(context),

  "answers-are-recorded": async (context) => (await import("./clarify.ts")).answersAreRecorded(context),

  "every-resource-mapped": async (context) => (await import("./design/coverage.ts")).everyResourceMapped(context),
  "attributes-are-accounted-for": async (context) =>
    (await import("./design/attributes.ts")).attributesAreAccountedFor(context),
  "design-follows-preferences": async (context) =>
    (await import("./design/preferences.ts")).designFollowsPreferences(context),
  "nothing-is-smaller": async (context) => (await import("./design/properties.ts")).nothingIsSmaller(context),
  "nothing-is-more-exposed": async (context) => (await import("./design/properties.ts")).nothingIsMoreExposed(context),
  "settings-are-kept": async (context) => (await import("./design/settings.ts")).settingsAreKept(context),
  "source-is-as-read": async (context) => (await import("./design/source.ts")).sourceIsAsRead(context),
  "workloads-are-connected": async (context) =>
    (await import("./design/connections.ts")).workloadsAreConnected(context),
  "workloads-fit": async (context) => (await import("./design/properties.ts")).workloadsFit(context),
  "parts-cover-the-bill": async (context) =>
    context.has(BILLING_DESIGN) ? (await import("./design/bill-parts.ts")).partsCoverTheBill(context) : [],
  "models-are-in-the-catalogue": async (context) =>
    context.has(AI_DESIGN) ? (await import("./design/models.ts")).modelsAreInTheCatalogue(context) : [],
  "every-sdk-has-a-replacement": async (context) => (await import("./design/sdks.ts")).everySdkHasAReplacement(context),
  "design-stays-in-scope": async (context) => (await import("./design/scope.ts")).designStaysInScope(context),

  "costs-add-up": async (context) => {
    const file = [ESTIMATE, BILLING_ESTIMATE].find(context.has);
    return file ? (await import("./estimate/costs.ts")).costsAddUp(context, file) : [];
  },
  "accepted-gaps-are-approved": async (context) => (await import("../gaps.ts")).acceptedGapsAreApproved(context),
  "models-add-up": async (context) =>
    context.has(AI_DESIGN) ? (await import("./estimate/models.ts")).modelsAddUp(context) : [],

  "scenarios-are-intact": async (context) => (await import("../workshop/scenarios.ts")).scenariosAreIntact(context),

  "terraform-matches-design": async (context) => (await import("./generate/design.ts")).matchesDesign(context),
  "links-are-built-or-named": async (context) => (await import("./generate/links.ts")).linksAreBuiltOrNamed(context),
  "terraform-follows-policy": async (context) => (await import("./generate/policy.ts")).followsPolicy(context),
  "aws-accepts-the-values": async (context) => (await import("./generate/accepted.ts")).isAcceptedByAws(context),
  "terraform-validates": async (context) => (await import("./generate/validate.ts")).validates(context),
  "guide-covers-the-move": async (context) => (await import("./generate/guide.ts")).coversTheMove(context),

  "code-is-ported": async (context) => (await import("../port/check.ts")).codeIsPorted(context),
  "build-and-tests-pass": async (context) => (await import("../port/commands.ts")).buildAndTestsPass(context),

  "clouds-agree": async (context) => (await import("../cutover/check.ts")).cloudsAgree(context),
};
