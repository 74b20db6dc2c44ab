"use client";

export * from "@overrule/capture-react";
