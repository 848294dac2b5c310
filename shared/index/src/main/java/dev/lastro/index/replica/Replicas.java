package dev.lastro.index.replica;

import com.zaxxer.hikari.HikariDataSource;
import dev.lastro.index.database.Database;
import java.sql.SQLException;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.Function;
import java.util.stream.IntStream;
import javax.sql.DataSource;
import org.springframework.boot.context.properties.EnableConfigurationProperties;
import org.springframework.stereotype.Component;

/** Sends reads to the primary's replicas in turn. None of them shows a state from before the read began. */
@Component
@EnableConfigurationProperties(ReplicaSettings.class)
public class Replicas implements AutoCloseable {

    private final Database primary;
    private final List<Replica> replicas;
    private final AtomicInteger turn = new AtomicInteger();
    private final LongAdder served = new LongAdder();
    private final LongAdder declined = new LongAdder();

    Replicas(Database primary, DataSource primaryPool, ReplicaSettings settings, Clock clock) throws SQLException {
        this.primary = primary;
        HikariDataSource pool = primaryPool.unwrap(HikariDataSource.class);
        List<String> urls = settings.urls();
        this.replicas = IntStream.range(0, urls.size())
                .mapToObj(i -> new Replica("Replica " + (i + 1), urls.get(i), pool, clock))
                .toList();
    }

    /** Runs the work in one snapshot. Empty if no replica could, and then the caller turns to the primary. */
    public <T> Optional<T> read(Duration timeout, Function<Database, T> work) {
        List<Replica> ready =
                replicas.stream().filter(replica -> !replica.isResting()).toList();
        Optional<T> result = ready.isEmpty()
                ? Optional.empty()
                : ready.get(Math.floorMod(turn.getAndIncrement(), ready.size()))
                        .read(LogPosition.committedOn(primary), timeout, work);
        (result.isPresent() ? served : declined).increment();
        return result;
    }

    public long served() {
        return served.sum();
    }

    /** How many reads were left to the primary. */
    public long declined() {
        return declined.sum();
    }

    @Override
    public void close() {
        replicas.forEach(Replica::close);
    }
}
