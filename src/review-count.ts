"use client";

export * from "../packages/console/src/inbox/review-count.tsx";
