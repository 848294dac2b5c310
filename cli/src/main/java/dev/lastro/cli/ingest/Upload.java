package dev.lastro.cli.ingest;

import static java.util.Objects.requireNonNull;

import dev.lastro.cli.terminal.CliException;
import dev.lastro.client.model.WriteRequest;
import dev.lastro.protocol.Body;
import dev.lastro.protocol.Change;
import dev.lastro.protocol.Sha256;
import dev.lastro.protocol.Submission;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.DigestInputStream;
import java.security.MessageDigest;
import java.util.HexFormat;
import java.util.UUID;
import tools.jackson.databind.node.ObjectNode;

/**
 * A file that is too large for a batch, and is streamed from the disk.
 *
 * @param fields its groups and metadata
 */
record Upload(RecordOrigin origin, Path file, ObjectNode fields) {

    String id() {
        return requireNonNull(origin.id());
    }

    WriteRequest request() {
        return JsonTrees.as(WriteRequest.class, fields.deepCopy().put("id", id()), CliException::new);
    }

    /** The one that the server would give it. */
    String fingerprint() throws IOException {
        MessageDigest digest = Sha256.newDigest();
        try (InputStream in = new DigestInputStream(Files.newInputStream(file), digest)) {
            in.transferTo(OutputStream.nullOutputStream());
        }
        Body anywhere = new Body.Spooled(new UUID(0, 0), 0, HexFormat.of().formatHex(digest.digest()));
        Submission rest =
                Submission.parseBody(id(), JsonTrees.bytes(fields.deepCopy().put("file", "")));
        return ((Change.Upsert) rest.change()).content().withBody(anywhere).fingerprint();
    }
}
