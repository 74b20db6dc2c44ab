// Runs in a thread of its own, while the main thread has the database closed and still holds the folder's lock.
import { workerData } from "node:worker_threads";
import { startEngine } from "./engine.ts";

const { files, statements } = workerData as { files: string; statements: string[] };

const engine = await startEngine(files, () => {});
try {
  for (const statement of statements) await engine.client.exec(statement);
} catch (error) {
  // Only a plain error keeps its code on the way to the main thread.
  throw Object.assign(new Error("The database's maintenance failed."), { code: (error as { code?: string }).code });
} finally {
  await engine.close();
}
