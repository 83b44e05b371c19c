import { type CodePlace, firstMatch, type Source } from "../gen1/document.ts";

export const WEB_SOURCE = /\.([cm]?[jt]sx?|vue|svelte)$/;
const COMMENT = /^[ \t]*\/\*[\s\S]*?(\*\/|$(?![\s\S]))|^[ \t]*\/\/.*/gm;

interface Platform {
  files: RegExp;
  gen1: RegExp;
  /** With this in it, the file has been changed already. */
  gen2?: RegExp;
  change: string;
}

/** Source: the quickstart of each platform, and the migration guide, at commit 6cf6e76e3 of aws-amplify/docs. */
const PLATFORMS: Platform[] = [
  {
    files: WEB_SOURCE,
    gen1: /(from|import|require)[\s(]{0,80}["'][^"'\n]{0,300}(aws-exports|amplifyconfiguration)[.\w]{0,20}["']/,
    change: "web: import amplify_outputs.json in its place, and pass that to Amplify.configure",
  },
  {
    files: WEB_SOURCE,
    gen1: /\w\??\.aws_(project_region|user_pools_|cognito_|appsync_|cloud_logic_|user_files_)\w*\b(?!\s*=[^=])/,
    change: "web: amplify_outputs.json has other keys, so read this from its auth, data, storage or custom section",
  },
  {
    files: /(^|\/)[^./][^/]*\.([cm]?[jt]sx?|vue|svelte)$|(^|\/)[jt]sconfig[\w.]*\.json$/,
    gen1: /(?<![\w@-])amplify\/backend\/function\/\w/,
    change: "web: generate deletes amplify/backend, so point this path at the function's new folder",
  },
  {
    files: /\.(kt|java)$/,
    gen1: /\b(Rx)?Amplify\.configure\(/,
    gen2: /\bAmplifyOutputs\b/,
    change: "Android: call Amplify.configure(AmplifyOutputs(R.raw.amplify_outputs), context)",
  },
  {
    files: /\.swift$/,
    gen1: /\bAmplify\.configure\((?!\s{0,200}with:)/,
    change: "iOS: call Amplify.configure(with: .amplifyOutputs)",
  },
  {
    files: /\.pbxproj$/,
    gen1: /(amplify|aws)configuration\.json/,
    gen2: /amplify_outputs\.json/,
    change: "iOS: add amplify_outputs.json to the Xcode project",
  },
  {
    files: /\.dart$/,
    gen1: /\bimport\s+["'][^"'\n]{0,300}amplifyconfiguration\.dart/,
    change: "Flutter: import amplify_outputs.dart in its place, and call Amplify.configure(amplifyConfig)",
  },
];

export type ConfigUse = CodePlace & Pick<Platform, "change">;

export function isFrontendSource(file: string): boolean {
  return PLATFORMS.some(({ files }) => files.test(file));
}

/** Lines stay where they were. */
export function withoutComments(text: string): string {
  return text.replace(COMMENT, (comment) => comment.replace(/[^\n]/g, ""));
}

/** Where a file loads or reads Gen1's configuration, with the change that Gen2 needs. */
export function gen1ConfigIn({ file, text }: Source): ConfigUse[] {
  const suspected = PLATFORMS.filter(({ files, gen1 }) => files.test(file) && gen1.test(text));
  if (suspected.length === 0) return [];
  const code = withoutComments(text);
  return suspected.flatMap(({ gen1, gen2, change }) => {
    const place = !gen2?.test(code) && firstMatch({ file, text: code }, gen1);
    return place ? [{ ...place, change }] : [];
  });
}
