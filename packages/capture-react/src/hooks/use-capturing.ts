import { isCapturing } from "../delivery/courier.ts";
import { useRecorded } from "../provider.tsx";

/** Whether the person's decisions are captured. Unlike `useCapture`, it renders again only when that changes. */
export const useCapturing = () => useRecorded(({ courier }) => isCapturing(courier.delivery().consent), false);
