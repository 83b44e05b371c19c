import type { HttpResponse } from "../../../parity/http.ts";
import { ownRoutes, storesOf } from "../app.ts";
import type { ScanReport } from "../artifacts.ts";

/**
 * With no store and no route that writes, nothing can be put where a read would find it, and nothing is moved. In any
 * other app, two 404s may hide a read that the move broke.
 */
export function holdsNothing(scan: ScanReport): boolean {
  const onlyReads = ownRoutes(scan).every(({ method }) => method === "GET" || method === "HEAD");
  return onlyReads && scan.database.types.length === 0 && storesOf(scan).length === 0;
}

/** Whether a handler said that the thing does not exist. A route that is not there answers as `nowhere` did. */
export function isOwnNotFound(answer: HttpResponse, nowhere: HttpResponse): boolean {
  const wording = ({ body, request }: HttpResponse) => body.toString().replaceAll(request.path.replace(/\?.*/, ""), "");
  return answer.status === 404 && (nowhere.status !== 404 || wording(answer) !== wording(nowhere));
}
