import { toast } from "#viewer/dom.js";
import { request } from "#viewer/live_source.js";

const MS_TO_START_SAVING = 60000;

/** A plain link would save the server's error as the file, or fail where the page cannot see it. @param {string} path */
export async function download(path) {
  try {
    const response = await request(path);
    const [, name = ""] = response.headers.get("Content-Disposition")?.split("''") ?? [];
    const href = URL.createObjectURL(await response.blob());
    Object.assign(document.createElement("a"), { href, download: decodeURIComponent(name) }).click();
    setTimeout(() => URL.revokeObjectURL(href), MS_TO_START_SAVING);
  } catch (error) {
    toast(`The download failed: ${error instanceof Error ? error.message : error}`, "error");
  }
}
