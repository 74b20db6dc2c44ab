import { isCapturing } from "../delivery/uploader.ts";
import { useRecorded } from "../provider.tsx";

/** Whether the person's decisions are captured. Unlike `useCapture`, it renders again only when that changes. */
export const useCapturing = () => useRecorded(({ uploader }) => isCapturing(uploader.delivery().consent), false);
