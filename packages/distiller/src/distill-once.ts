import type { Client } from "@overrule/client";
import { createService } from "./service.ts";

/** Distils all that is waiting, with no model, in this process. `client` holds a distiller's key. */
export const distillOnce = (client: Client): Promise<void> => createService(client).once();
