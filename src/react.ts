"use client";

export * from "@overrule/capture-react";
export { ReviewCount, useReviewCount } from "../packages/console/src/inbox/review-count.tsx";
