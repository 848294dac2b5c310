package dev.lastro.server.api.write;

import dev.lastro.index.collection.CollectionView;
import dev.lastro.index.database.Database;
import dev.lastro.index.document.FingerprintedWrite;
import dev.lastro.index.letter.Letter;
import dev.lastro.index.letter.LetterFiler;
import dev.lastro.index.receipt.Outcome;
import dev.lastro.producer.autoconfigure.TraceHeaders;
import dev.lastro.protocol.Lane;
import dev.lastro.protocol.MessageCodec;
import dev.lastro.protocol.Topology;
import dev.lastro.protocol.Write;
import dev.lastro.runtime.health.DatabaseHealth;
import dev.lastro.runtime.limits.LetterQuota;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import org.springframework.beans.factory.BeanFactory;
import org.springframework.stereotype.Component;

/** Files the letters that the API makes itself, if their tenants have room and PostgreSQL is quick. */
@Component
class ApiLetters {

    private final Database database;
    private final DatabaseHealth health;
    private final LetterFiler filer;
    private final LetterQuota quota;
    private final MessageCodec codec;
    private final Supplier<Map<String, String>> traceHeaders;

    ApiLetters(
            Database database,
            DatabaseHealth health,
            LetterFiler filer,
            LetterQuota quota,
            MessageCodec codec,
            BeanFactory beans) {
        this.database = database;
        this.health = health;
        this.filer = filer;
        this.quota = quota;
        this.codec = codec;
        this.traceHeaders = TraceHeaders.from(beans);
    }

    /** Returns whether the write is stored. */
    boolean defer(FingerprintedWrite fingerprinted, Lane lane) {
        return store(fingerprinted, lane, Letter.Waiting.DEFERRED, letter -> {
                    filer.defer(List.of(letter));
                    return true;
                })
                .isPresent();
    }

    /** Empty if it was not filed. The document may have changed since it was read, so the write is judged again. */
    <T> Optional<T> fail(
            CollectionView collection,
            FingerprintedWrite fingerprinted,
            Lane lane,
            Letter.Dead dead,
            Function<Optional<Outcome>, T> result) {
        return store(fingerprinted, lane, dead, letter -> result.apply(filer.file(collection, letter)));
    }

    private <T> Optional<T> store(
            FingerprintedWrite fingerprinted, Lane lane, Letter.Disposition disposition, Function<Letter, T> filing) {
        Write write = fingerprinted.write();
        if (!health.ifUp(() -> database.briefly(() -> quota.hasRoom(write.key().tenant(), fingerprinted.isDelete())))
                .orElse(false)) {
            return Optional.empty();
        }
        Letter letter = new Letter(
                codec.encode(write),
                lane,
                fingerprinted.envelope(),
                fingerprinted,
                write.sentAt(),
                traceHeaders.get().get(Topology.TRACE_HEADER),
                disposition);
        quota.add(letter);
        return health.ifUp(() -> database.briefly(() -> filing.apply(letter)));
    }
}
