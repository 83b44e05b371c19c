import { brokenDeliveries } from "./deliveries.ts";
import { type OpenPorts, openings, openStores } from "./exposure.ts";
import { wildcards } from "./iam.ts";
import { literalFaults } from "./literals.ts";
import { missingPermissions } from "./permissions.ts";
import { findingAt, type ParsedRoot, type TerraformFinding } from "./root.ts";

/** `sourceText` is what the user's own infrastructure says, which is never taken for a placeholder. */
export function policyViolations(
  root: ParsedRoot,
  sourceText = "",
  openPorts: OpenPorts = () => [],
): TerraformFinding[] {
  return [
    ...root.warnings
      .filter(({ code }) => code === "module-not-read")
      .map((warning) =>
        findingAt(warning, "This module cannot be checked, since it is not in terraform/. Copy it there."),
      ),
    ...openings(root, openPorts),
    ...openStores(root),
    ...wildcards(root),
    ...missingPermissions(root),
    ...brokenDeliveries(root),
    ...literalFaults(root, sourceText),
  ];
}
