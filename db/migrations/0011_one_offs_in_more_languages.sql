-- The schema stays. The data migration of this name reads stored reasons again, now in eleven languages.
SELECT 1;
