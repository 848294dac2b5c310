package dev.lastro.server.api.write;

import dev.lastro.client.model.ErrorCode;
import dev.lastro.index.spool.Spool;
import dev.lastro.protocol.Body;
import dev.lastro.protocol.DocumentKey;
import dev.lastro.protocol.Sha256;
import dev.lastro.protocol.Version;
import dev.lastro.runtime.limits.FairShare;
import dev.lastro.runtime.limits.FileSettings;
import dev.lastro.runtime.limits.LimitSettings;
import dev.lastro.server.api.error.ApiException;
import dev.lastro.server.api.shedding.WorkingPlaces;
import java.io.IOException;
import java.io.InputStream;
import java.security.MessageDigest;
import java.time.Clock;
import java.time.Duration;
import java.util.HexFormat;
import java.util.List;
import java.util.UUID;
import java.util.function.Function;
import java.util.function.Supplier;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.dao.DataAccessException;
import org.springframework.stereotype.Component;

/** Streams an upload into the spool, and leaves it there only if its write is queued. */
@Component
class UploadSpooler {

    private static final Logger log = LoggerFactory.getLogger(UploadSpooler.class);
    private static final int CHUNK_BYTES = 512 * 1024;
    private static final Duration UNTIL_ROOM = Duration.ofSeconds(10);

    /** Of PostgreSQL's pool. Uploads take turns at them, or a few dozen would leave none for anything else. */
    private static final int CONNECTIONS = 3;

    private static final Duration LONGEST_WAIT = Duration.ofSeconds(30);

    /**
     * A file on its way in.
     *
     * @param length negative if the sender did not say
     */
    record Upload(DocumentKey key, InputStream bytes, long length, Version.Kind versionKind) {}

    private final Spool spool;
    private final WorkingPlaces connections;
    private final int largestFile;
    private final long capacity;
    private final Supplier<FairShare> shares;

    UploadSpooler(Spool spool, LimitSettings limits, FileSettings files, Supplier<FairShare> shares, Clock clock) {
        this.shares = shares;
        this.connections = new WorkingPlaces(CONNECTIONS, () -> CONNECTIONS, shares, clock);
        if (limits.file().compareTo(files.spoolSize()) > 0) {
            throw new IllegalArgumentException("lastro.limits.file must not exceed lastro.files.spool-size");
        }
        this.spool = spool;
        this.largestFile = LimitSettings.bytes(limits.file());
        this.capacity = files.spoolSize().toBytes();
    }

    WriteResult submit(Upload upload, Function<Body, WriteResult> submit) {
        String tenant = upload.key().tenant();
        // A sender that has named its size is spared an upload that cannot fit.
        if (upload.length() > 0
                && !shares.get()
                        .hasRoom(tenant, upload.length(), inTurn(tenant, () -> spool.usedBeside(null)), capacity)) {
            throw full();
        }
        UUID id = inTurn(tenant, () -> spool.create(upload.key()));
        boolean accepted = false;
        try {
            Body.Spooled file = store(id, tenant, upload.bytes());
            WriteResult result = submit.apply(file);
            if (result instanceof WriteResult.Queued queued) {
                // If this fails the sender is refused, and rightly: the file would pass for an abandoned one.
                spool.accept(id, new Version(queued.version(), upload.versionKind()));
                accepted = true;
            }
            return result;
        } finally {
            if (!accepted) {
                release(id, tenant);
            }
        }
    }

    private static ApiException full() {
        return new ApiException(
                ErrorCode.SPOOL_FULL,
                "As many large files are waiting as this tenant's share of lastro.files.spool-size allows. Room is made as they are"
                        + " indexed, or as their dead letters are discarded",
                UNTIL_ROOM);
    }

    private Body.Spooled store(UUID id, String tenant, InputStream in) {
        MessageDigest digest = Sha256.newDigest();
        int size = 0;
        for (byte[] chunk = nextChunk(in); chunk.length > 0; chunk = nextChunk(in)) {
            if ((long) size + chunk.length > largestFile) {
                throw RequestBodyReader.tooLarge(largestFile);
            }
            switch (append(id, tenant, size, chunk)) {
                case DONE -> {}
                case FULL -> throw full();
                case GIVEN_UP ->
                    throw ApiException.unavailable(
                            ErrorCode.UPLOAD_EXPIRED, "The upload stood still for too long; send it again");
            }
            digest.update(chunk);
            size += chunk.length;
        }
        return new Body.Spooled(id, size, HexFormat.of().formatHex(digest.digest()));
    }

    private Spool.Appended append(UUID id, String tenant, int offset, byte[] chunk) {
        long grown = (long) offset + chunk.length;
        return inTurn(
                tenant,
                () -> spool.append(id, offset, chunk, others -> shares.get().hasRoom(tenant, grown, others, capacity)));
    }

    private <T> T inTurn(String tenant, Supplier<T> work) {
        return connections.run(
                tenant,
                LONGEST_WAIT,
                work,
                () -> ApiException.unavailable(
                        ErrorCode.OVERLOADED, "PostgreSQL is busy with other uploads; try again shortly"));
    }

    private static byte[] nextChunk(InputStream in) {
        try {
            return in.readNBytes(CHUNK_BYTES);
        } catch (IOException e) {
            throw RequestBodyReader.cutShort();
        }
    }

    private void release(UUID id, String tenant) {
        try {
            inTurn(tenant, () -> {
                spool.release(List.of(id));
                return id;
            });
        } catch (DataAccessException | ApiException e) {
            log.info("The spooled file {} is left for the workers to remove", id);
        }
    }
}
