package dev.lastro.client;

import static java.util.Objects.requireNonNullElse;

import dev.lastro.client.model.Receipt;
import java.io.ByteArrayOutputStream;
import java.net.http.HttpRequest;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Set;
import java.util.function.Function;

/** Sends a batch, and then again those of its lines that were refused for a passing cause. */
record BatchSender(Transport transport, Function<HttpRequest.BodyPublisher, ApiCall> calls) {
    List<Receipt> send(List<byte[]> lines) {
        if (lines.isEmpty()) {
            return List.of();
        }
        RetryBudget budget = transport.retries().get();
        List<Receipt> receipts = new ArrayList<>(attempt(lines, budget));
        for (List<Integer> again = toRetry(receipts);
                !again.isEmpty() && budget.awaitRetry(longestWait(receipts));
                again = toRetry(receipts)) {
            try {
                Iterator<Receipt> later =
                        attempt(again.stream().map(lines::get).toList(), budget).iterator();
                again.forEach(place -> receipts.set(place, later.next().onLine(place + 1)));
            } catch (LastroException e) {
                // The caller needs the receipts of the lines that were accepted, and the others still say "refused".
                break;
            }
        }
        return List.copyOf(receipts);
    }

    private List<Receipt> attempt(List<byte[]> lines, RetryBudget budget) {
        ByteArrayOutputStream body = new ByteArrayOutputStream();
        for (byte[] line : lines) {
            body.writeBytes(line);
            body.write('\n');
        }
        RawResponse response =
                transport.call(calls.apply(HttpRequest.BodyPublishers.ofByteArray(body.toByteArray())), budget);
        List<Receipt> receipts = transport.read(response, Receipt.Results.class).results();
        if (receipts.size() != lines.size()) {
            throw new UnexpectedReplyException(transport.url(), response, null);
        }
        return receipts;
    }

    /** A line stays refused if a later one with its id was accepted: sent again, it would undo that one. */
    private static List<Integer> toRetry(List<Receipt> receipts) {
        Set<String> overtaken = new HashSet<>();
        List<Integer> places = new ArrayList<>();
        for (int place = receipts.size() - 1; place >= 0; place--) {
            Receipt receipt = receipts.get(place);
            String id = requireNonNullElse(receipt.id(), "");
            if (receipt.outcome() != Receipt.WriteStatus.REFUSED) {
                overtaken.add(id);
            } else if (receipt.retryAfter() != null && !overtaken.contains(id)) {
                places.add(place);
            }
        }
        return places.reversed();
    }

    private static Duration longestWait(List<Receipt> receipts) {
        return Duration.ofSeconds(receipts.stream()
                .mapToLong(receipt -> requireNonNullElse(receipt.retryAfter(), 0L))
                .max()
                .orElse(0));
    }
}
