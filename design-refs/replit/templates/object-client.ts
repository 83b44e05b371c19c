// The calls that the app already makes for its objects, with the same results, on the bucket S3_BUCKET.
import { readFile, writeFile } from "node:fs/promises";
import type { Readable } from "node:stream";
import { pipeline } from "node:stream/promises";
import { bucketName, File, listObjects } from "./s3";

export type RequestError = { message: string; statusCode?: number };
export type Result<T> =
  { ok: true; value: T; error?: undefined } | { ok: false; error: RequestError; value?: undefined };
export type StorageObject = { name: string };
type ListOptions = { prefix?: string; startOffset?: string; endOffset?: string; maxResults?: number };

const objectNamed = (name: string) => new File({ name: bucketName() }, name);

async function resultOf<T>(work: () => Promise<T>): Promise<Result<T>> {
  try {
    return { ok: true, value: await work() };
  } catch (error) {
    return { ok: false, error: { message: (error as Error).message, statusCode: (error as { code?: number }).code } };
  }
}

const outcomeOf = (work: () => Promise<void>) => resultOf(() => work().then(() => null));

/** Objects are stored as they are, so the options about compression do nothing. */
export class Client {
  uploadFromBytes(name: string, contents: Uint8Array | string, _options: object = {}): Promise<Result<null>> {
    return outcomeOf(() => objectNamed(name).save(contents));
  }

  uploadFromText(name: string, contents: string, _options: object = {}): Promise<Result<null>> {
    return this.uploadFromBytes(name, contents);
  }

  uploadFromFilename(name: string, path: string, _options: object = {}): Promise<Result<null>> {
    return outcomeOf(async () => objectNamed(name).save(await readFile(path)));
  }

  async uploadFromStream(name: string, stream: Readable, _options: object = {}): Promise<void> {
    await pipeline(stream, objectNamed(name).createWriteStream());
  }

  downloadAsBytes(name: string, _options: object = {}): Promise<Result<[Buffer]>> {
    return resultOf(() => objectNamed(name).download());
  }

  downloadAsText(name: string, _options: object = {}): Promise<Result<string>> {
    return resultOf(async () => String(await objectNamed(name).download()));
  }

  downloadToFilename(name: string, path: string, _options: object = {}): Promise<Result<null>> {
    return outcomeOf(async () => writeFile(path, await objectNamed(name).download()));
  }

  downloadAsStream(name: string, _options: object = {}): Readable {
    return objectNamed(name).createReadStream();
  }

  copy(name: string, newName: string): Promise<Result<null>> {
    return outcomeOf(async () => {
      const [[bytes], [metadata]] = [await objectNamed(name).download(), await objectNamed(name).getMetadata()];
      await objectNamed(newName).save(bytes, { metadata });
    });
  }

  delete(name: string, options: { ignoreNotFound?: boolean } = {}): Promise<Result<null>> {
    return outcomeOf(() => objectNamed(name).delete(options));
  }

  exists(name: string): Promise<Result<boolean>> {
    return resultOf(async () => (await objectNamed(name).exists())[0]);
  }

  list({ prefix = "", startOffset = "", endOffset, maxResults }: ListOptions = {}): Promise<Result<StorageObject[]>> {
    return resultOf(async () =>
      (await listObjects(prefix))
        .filter((name) => name >= startOffset && (!endOffset || name < endOffset))
        .slice(0, maxResults)
        .map((name) => ({ name })),
    );
  }
}
