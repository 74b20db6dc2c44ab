import { copyFile, mkdir, readdir, readFile, writeFile } from "node:fs/promises";
import type { Rolldown } from "tsdown";

const PACKAGE = /^(.*node_modules\/((?:@[^/]+\/)?[^/]+))\//;

/** Puts the licence of each package that is bundled into dist/licenses, as those licences ask. */
export const licenses: Rolldown.Plugin = {
  name: "licenses",
  async writeBundle(_, files) {
    const modules = Object.values(files).flatMap((file) => (file.type === "chunk" ? file.moduleIds : []));
    const found = modules.map((id) => id.replaceAll("\\", "/").match(PACKAGE) ?? []);
    await mkdir("dist/licenses", { recursive: true });
    // The redactor's word list is made from packages that are not bundled themselves.
    const lexicon = modules.find((id) => id.endsWith("words.txt?raw"));
    if (lexicon) await copyFile(lexicon.replace("words.txt?raw", "LICENSES.txt"), "dist/licenses/lexicon.txt");
    for (const [folder, name] of new Map(found.map(([, folder, name]) => [folder, name]))) {
      if (!folder || !name) continue;
      const { version, license } = JSON.parse(await readFile(`${folder}/package.json`, "utf8"));
      const notices = (await readdir(folder)).filter((file) => /^licen[cs]e/i.test(file));
      const texts = await Promise.all(notices.map((file) => readFile(`${folder}/${file}`, "utf8")));
      // ONNX Runtime's package has its copyright notice only at the top of its code.
      const module = texts.length === 0 && modules.find((id) => id.replaceAll("\\", "/").startsWith(`${folder}/`));
      if (module) texts.push(...((await readFile(module, "utf8")).match(/^\/\*![\s\S]*?\*\//) ?? []));
      const heading = `${name} ${version}: ${license}\n`;
      await writeFile(`dist/licenses/${name.replace("/", "+")}.txt`, [heading, ...texts].join("\n"));
    }
  },
};
