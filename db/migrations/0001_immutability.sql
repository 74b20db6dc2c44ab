CREATE FUNCTION "overrule"."refuse_change"() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
  RAISE EXCEPTION '%', TG_ARGV[0];
END
$$;
--> statement-breakpoint
CREATE TRIGGER "audit_is_append_only" BEFORE UPDATE OR DELETE OR TRUNCATE ON "overrule"."audit"
FOR EACH STATEMENT EXECUTE FUNCTION "overrule"."refuse_change"('The audit log is append-only.');
--> statement-breakpoint
CREATE TRIGGER "versions_never_change" BEFORE UPDATE OF "content" ON "overrule"."lesson_versions"
FOR EACH ROW EXECUTE FUNCTION "overrule"."refuse_change"('A lesson version never changes. Propose a new version.');
--> statement-breakpoint
CREATE TRIGGER "table_rows_never_change" BEFORE UPDATE ON "overrule"."table_rows"
FOR EACH ROW EXECUTE FUNCTION "overrule"."refuse_change"('A lesson version never changes. Propose a new version.');
