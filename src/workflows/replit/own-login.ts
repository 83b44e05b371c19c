import type { ApiRoute } from "../../sources/app/report.ts";

/** The part of a scan that says how users sign in. */
interface LoginFacts {
  auth: { method: string };
  api_routes: ApiRoute[];
  env_vars: { name: string }[];
}

export const SIGN_IN = /(log|sign)[-_]?in\/?$|\/token$/i;
export const SIGN_UP = /(register|sign[-_]?up)\/?$/i;
export const USER_TABLE = /(^|_)users?$/i;
const OWN_LOGIN = /^(session-password|passport-local|jwt|custom)$/;

const ACCOUNT = "^(\\w*ADMIN\\w*?|(BASIC_)?AUTH|APP|SITE|LOGIN|DASHBOARD|ACCESS|OWNER|MASTER|STAFF)";
/** The variables that hold the one account of an app, or its administrator's. */
export const ACCOUNT_VARIABLES = {
  name: new RegExp(`${ACCOUNT}_(USER(_?NAME)?|LOGIN|EMAIL)$`),
  password: new RegExp(`${ACCOUNT}_(PASS(WORD|CODE)?|PWD)$`),
  hash: new RegExp(`${ACCOUNT}_PASS(WORD)?_HASH$`),
};

export function formRoutes(routes: ApiRoute[], name: RegExp): ApiRoute[] {
  return routes.filter(({ method, path, params }) => method === "POST" && params.length === 0 && name.test(path));
}

export function hasAccountInVariables({ env_vars }: LoginFacts): boolean {
  return env_vars.some(({ name }) => ACCOUNT_VARIABLES.password.test(name) || ACCOUNT_VARIABLES.hash.test(name));
}

/** Nobody can sign up, so the account in the variables is the only one. */
export function hasOneAccount(scan: LoginFacts): boolean {
  const { auth, api_routes } = scan;
  return OWN_LOGIN.test(auth.method) && hasAccountInVariables(scan) && formRoutes(api_routes, SIGN_UP).length === 0;
}
