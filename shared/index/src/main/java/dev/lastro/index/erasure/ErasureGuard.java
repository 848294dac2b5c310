package dev.lastro.index.erasure;

import static java.util.Objects.requireNonNullElse;

import dev.lastro.index.database.Database;
import dev.lastro.index.database.Values;
import dev.lastro.protocol.Envelope;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.springframework.stereotype.Component;

/** Keeps out the writes of tenants and collections that were erased after they were sent. */
@Component
public class ErasureGuard {

    private final Database database;

    ErasureGuard(Database database) {
        this.database = database;
    }

    /** The writes that may be stored. Within a transaction that stays true until it ends, so this is its first statement. */
    public <T> List<T> surviving(List<T> writes, Function<T, Envelope> envelopeOf) {
        List<Envelope> envelopes = writes.stream().map(envelopeOf).toList();
        Set<Integer> erased = database.sql(
                        "select erased_among(:collections::text[], :tenants::text[], :sent::bigint[]) - 1")
                .paramSource(Values.of(
                                "collections",
                                envelopes.stream().map(Envelope::collection).toList())
                        .and("tenants", envelopes.stream().map(Envelope::tenant).toList())
                        .and(
                                "sent",
                                envelopes.stream()
                                        .map(envelope -> requireNonNullElse(envelope.sentAt(), 0L))
                                        .toList()))
                .query((row, number) -> row.getInt(1))
                .set();
        return IntStream.range(0, writes.size())
                .filter(place -> !erased.contains(place))
                .mapToObj(writes::get)
                .toList();
    }

    public boolean covers(Envelope write) {
        return surviving(List.of(write), Function.identity()).isEmpty();
    }

    public boolean isErasing(String tenant) {
        return database.sql("select is_erasing(?)")
                .param(tenant)
                .query(Boolean.class)
                .single();
    }

    /** Closes the tenant, once its writes in flight have been committed. */
    public void closeTenant(String tenant) {
        lock("tenant " + tenant);
        database.sql("""
                insert into erased_tenants (sha256, tenant, until_micros) values (sha256(convert_to(:tenant, 'UTF8')), :tenant, :never)
                on conflict (sha256) do update set tenant = :tenant, until_micros = :never, begun_at = now()
                """)
                .paramSource(Values.of("tenant", tenant).and("never", Long.MAX_VALUE))
                .update();
    }

    /** Lets in the writes that are sent after this time, in microseconds, and forgets the name. */
    public void reopenTenant(String tenant, long now) {
        database.sql("update erased_tenants set tenant = null, until_micros = ? where tenant = ?")
                .params(now, tenant)
                .update();
    }

    /** Keeps out the writes that were sent until this time, in microseconds. */
    public void cutOffCollection(String collection, long now) {
        lock("collection " + collection);
        database.sql("""
                insert into erased_collections values (:name, :now) on conflict (name) do update set until_micros = :now
                """)
                .paramSource(Values.of("name", collection).and("now", now))
                .update();
    }

    private void lock(String name) {
        database.sql("select pg_advisory_xact_lock(hashtextextended(?, 0))")
                .param(name)
                .query()
                .singleRow();
    }
}
