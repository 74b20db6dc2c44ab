import { useRecorded } from "../provider.tsx";

/** Whether the person's decisions are captured. Unlike `useCapture`, it renders again only when that changes. */
export const useCapturing = () => useRecorded(({ uploader }) => uploader.mayCapture(), false);
