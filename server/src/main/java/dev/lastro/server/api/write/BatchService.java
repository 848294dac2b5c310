package dev.lastro.server.api.write;

import dev.lastro.client.model.Receipt;
import dev.lastro.client.model.WriteOptions;
import dev.lastro.protocol.InvalidWriteException;
import dev.lastro.protocol.Submission;
import dev.lastro.runtime.limits.LimitSettings;
import dev.lastro.server.api.access.Caller;
import dev.lastro.server.api.error.ApiException;
import dev.lastro.server.api.shedding.TenantRefusals;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import org.springframework.stereotype.Service;

/** Writes the lines of an NDJSON batch. A line that is wrong is refused by itself. */
@Service
public class BatchService {

    private final WriteService writes;
    private final RequestBodyReader bodies;
    private final RefusedWrites refused;
    private final LimitSettings limits;
    private final TenantRefusals byTenant;

    BatchService(
            WriteService writes,
            RequestBodyReader bodies,
            RefusedWrites refused,
            LimitSettings limits,
            TenantRefusals byTenant) {
        this.writes = writes;
        this.bodies = bodies;
        this.refused = refused;
        this.limits = limits;
        this.byTenant = byTenant;
    }

    public Receipt.Results write(Caller caller, String collection, RequestContent ndjson, WriteOptions options) {
        SortedMap<Integer, WriteResult> byLine = bodies.read(
                caller.tenant(), ndjson, limits.batch(), body -> submitLines(caller, collection, body, options));
        Iterator<Integer> numbers = byLine.keySet().iterator();
        List<Receipt> results = new ArrayList<>();
        for (WriteResult result : writes.await(caller, List.copyOf(byLine.values()), options)) {
            results.add(result.receiptOn(numbers.next()));
            if (result instanceof WriteResult.Refused line) {
                refused.count(line.refusal().code().label());
                byTenant.count(caller, line.refusal().code());
            }
        }
        return new Receipt.Results(results);
    }

    private SortedMap<Integer, WriteResult> submitLines(
            Caller caller, String collection, byte[] body, WriteOptions options) {
        List<BatchLine> lines = BatchLine.split(body, limits.batchLines());
        SortedMap<Integer, WriteResult> results = new TreeMap<>();
        SortedMap<Integer, Submission> readable = new TreeMap<>();
        for (BatchLine line : lines) {
            try {
                readable.put(line.number(), Submission.parseLine(line.of(body)));
            } catch (InvalidWriteException e) {
                results.put(
                        line.number(),
                        new WriteResult.Refused(Submission.idOf(line.of(body)).orElse(null), ApiException.of(e)));
            }
        }
        Iterator<WriteResult> submitted = writes.submit(
                        caller, collection, List.copyOf(readable.values()), lines.size(), options)
                .iterator();
        readable.keySet().forEach(number -> results.put(number, submitted.next()));
        return results;
    }

    /**
     * A line of an NDJSON body that is not blank.
     *
     * @param number counted from 1, blank lines included, so that it is the number an editor shows
     */
    record BatchLine(int number, int start, int end) {

        static List<BatchLine> split(byte[] body, int maxLines) {
            List<BatchLine> lines = new ArrayList<>();
            int number = 1;
            int start = 0;
            boolean blank = true;
            for (int at = 0; at <= body.length; at++) {
                if (at < body.length && body[at] != '\n') {
                    blank &= body[at] == ' ' || body[at] == '\t' || body[at] == '\r';
                    continue;
                }
                if (!blank) {
                    lines.add(new BatchLine(number, start, at));
                }
                if (lines.size() > maxLines) {
                    throw ApiException.tooLarge("The batch has more than " + maxLines + " lines; split it");
                }
                number++;
                start = at + 1;
                blank = true;
            }
            return lines;
        }

        byte[] of(byte[] body) {
            return Arrays.copyOfRange(body, start, end);
        }
    }
}
