package dev.lastro.index.search;

import dev.lastro.index.collection.Generation;
import dev.lastro.index.database.Values;
import dev.lastro.index.filter.Filter;
import java.util.List;
import java.util.Set;

/**
 * The passages that one search may see, as SQL. Every statement that reads a passage for a reader is built from this,
 * and this cannot be built without a scope.
 */
final class ScopeFilter {

    /** The only documents that a scope can hide from their own tenant, and the condition of an index on them. */
    private static final String RESTRICTED = "(d.groups is not null or d.restrictions is not null)";

    private static final String TENANT_UNINDEXED = "(p.tenant = :tenant) is true";

    private final Values values;
    private final boolean filtered;
    private final boolean narrow;
    private final String documentCondition;
    private final String tenantCondition;
    private final String passageCondition;

    ScopeFilter(Scope scope, Generation generation, Filter filter) {
        values = Values.of("generation", generation.id())
                .and("tenant", scope.tenant())
                .and("groups", scope.groups());
        filtered = !filter.isUnconditional();
        narrow = false;
        documentCondition = """
                d.tenant = :tenant and (d.groups is null or d.groups && :groups::text[])
                and (d.restrictions is null or admits(d.restrictions, :groups::text[])) and\s""" + filter.toSql("d.id", "d.metadata", values);
        tenantCondition = "p.tenant = :tenant";
        passageCondition = "p.generation_id = :generation and not is_erasing(:tenant)";
    }

    private ScopeFilter(
            ScopeFilter wider, boolean narrow, String tenantCondition, String furtherCondition, Values furtherValues) {
        this.values = wider.values();
        this.values.addValues(furtherValues.getValues());
        this.filtered = wider.filtered;
        this.narrow = narrow;
        this.documentCondition = wider.documentCondition;
        this.tenantCondition = tenantCondition;
        this.passageCondition = wider.passageCondition + furtherCondition;
    }

    ScopeFilter withoutPassages(Set<Long> ids) {
        return ids.isEmpty() ? this : and("p.id <> all(:excluded::bigint[])", Values.of("excluded", ids));
    }

    ScopeFilter withoutDocuments(Set<Long> keys) {
        return keys.isEmpty() ? this : and("p.document_key <> all(:excluded::bigint[])", Values.of("excluded", keys));
    }

    ScopeFilter amongDocuments(List<Long> keys) {
        return new ScopeFilter(
                this,
                /* narrow= */ true,
                TENANT_UNINDEXED,
                " and p.document_key = any(:among::bigint[])",
                Values.of("among", keys));
    }

    /** The same passages, with the tenant tested on each row. An index would first read through all that the tenant has. */
    ScopeFilter withTenantUnindexed() {
        return new ScopeFilter(this, narrow, TENANT_UNINDEXED, "", new Values());
    }

    /** From and where clauses over passages {@code p} and their documents {@code d}, for the planner to join. */
    String joined() {
        return """
                from passages p join documents d on d.key = p.document_key
                where p.tenant = :tenant and %s and %s
                """.formatted(passageCondition, documentCondition);
    }

    /**
     * The same over {@code p} alone, in a form that leaves the planner no choice but to start from the passages. Reading
     * a document costs as much as scoring a passage, so without a filter only the restricted ones are read.
     */
    String scanned() {
        return """
                from passages p
                where %s and %s
                  and (select (%s) is true from documents d where d.key = p.document_key and %s) is not false
                """.formatted(tenantCondition, passageCondition, documentCondition, filtered ? "true" : RESTRICTED);
    }

    /** A further condition on the passages. Those of a few listed documents are tested sooner than an index of all is read. */
    String having(String condition) {
        return narrow ? "and (" + condition + ") is true " : "and " + condition + " ";
    }

    boolean isFiltered() {
        return filtered;
    }

    /** A condition on documents {@code d} alone. */
    String documents() {
        return documentCondition + " and not is_erasing(:tenant)";
    }

    Values values() {
        return values.copy();
    }

    private ScopeFilter and(String condition, Values its) {
        return new ScopeFilter(this, narrow, tenantCondition, " and " + condition, its);
    }
}
