"use client";

export * from "@overrule/console";
