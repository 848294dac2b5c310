package dev.lastro.server.api.write;

import dev.lastro.client.model.Receipt;
import dev.lastro.client.model.Role;
import dev.lastro.client.model.WriteOptions;
import dev.lastro.protocol.Body;
import dev.lastro.protocol.DocumentKey;
import dev.lastro.protocol.Limits;
import dev.lastro.protocol.Version;
import dev.lastro.runtime.limits.LimitSettings;
import dev.lastro.server.api.access.Caller;
import dev.lastro.server.api.collections.KnownCollections;
import java.io.ByteArrayInputStream;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.util.Map;
import java.util.function.Function;
import org.springframework.stereotype.Service;

/** Writes a document from a file: inside its message if it is small, and through the spool if not. */
@Service
public class FileService {

    private final WriteService writes;
    private final RequestBodyReader bodies;
    private final UploadSpooler spooler;
    private final KnownCollections collections;
    private final long largestFile;
    private final int largestInMessage;

    FileService(
            WriteService writes,
            RequestBodyReader bodies,
            UploadSpooler spooler,
            KnownCollections collections,
            LimitSettings settings,
            Limits limits) {
        this.writes = writes;
        this.bodies = bodies;
        this.spooler = spooler;
        this.collections = collections;
        this.largestFile = settings.file().toBytes();
        this.largestInMessage = (int) Math.min(largestFile, limits.inlineFileBytes());
    }

    /** The parameters are the document's other fields, as a query string has them. */
    public Receipt upload(
            Caller caller,
            String collection,
            String id,
            Map<String, String[]> parameters,
            RequestContent content,
            WriteOptions options) {
        caller.require(Role.WRITE);
        String name = collections.currentOrLastSeen(collection).name();
        DocumentKey key = new DocumentKey(name, caller.tenant(), id);
        FileQuery query = new FileQuery(key.id(), parameters);
        WriteResult result = receive(
                content, key, query.versionKind(), file -> writes.submitOne(caller, name, query.with(file), options));
        return writes.awaitOne(caller, result, options);
    }

    /** A body of unknown length is held in memory until it ends or proves too large for a message. */
    private WriteResult receive(
            RequestContent content, DocumentKey key, Version.Kind kind, Function<Body, WriteResult> submit) {
        long length = content.length();
        if (length > largestFile) {
            throw RequestBodyReader.tooLarge(largestFile);
        }
        InputStream in = content.bytes();
        Function<InputStream, WriteResult> bySpool =
                bytes -> spooler.submit(new UploadSpooler.Upload(key, bytes, length, kind), submit);
        if (length > largestInMessage) {
            return bySpool.apply(in);
        }
        return bodies.readUntilOver(
                key.tenant(),
                content,
                largestInMessage,
                start -> start.length <= largestInMessage
                        ? submit.apply(new Body.File(start))
                        : bySpool.apply(new SequenceInputStream(new ByteArrayInputStream(start), in)));
    }
}
