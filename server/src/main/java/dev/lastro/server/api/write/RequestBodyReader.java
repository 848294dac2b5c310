package dev.lastro.server.api.write;

import dev.lastro.client.model.ErrorCode;
import dev.lastro.runtime.limits.FairShare;
import dev.lastro.runtime.limits.LimitSettings;
import dev.lastro.server.api.ApiSettings;
import dev.lastro.server.api.error.ApiException;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.function.Function;
import java.util.function.Supplier;
import org.springframework.stereotype.Component;
import org.springframework.util.unit.DataSize;

/** Reads write requests' bodies within a limit for each and a budget for all that are in memory together. */
@Component
class RequestBodyReader {

    private static final int CHUNK_BYTES = 64 * 1024;

    private final IntakeBudget budget;

    RequestBodyReader(ApiSettings settings, LimitSettings limits, Supplier<FairShare> shares) {
        if (settings.intakeMemory().compareTo(limits.batch()) < 0
                || settings.intakeMemory().compareTo(limits.message()) < 0) {
            throw new IllegalArgumentException(
                    "lastro.api.intake-memory must be at least lastro.limits.batch and lastro.limits.message");
        }
        this.budget = new IntakeBudget(settings.intakeMemory().toBytes(), shares);
    }

    /** The body counts against the budget until {@code use} returns. */
    <T> T read(String tenant, RequestContent content, DataSize limit, Function<byte[], T> use) {
        if (content.length() > limit.toBytes()) {
            throw tooLarge(limit.toBytes());
        }
        return readUntilOver(tenant, content, limit.toBytes(), body -> {
            if (body.length > limit.toBytes()) {
                throw tooLarge(limit.toBytes());
            }
            return use.apply(body);
        });
    }

    /** Gives {@code use} the whole body or, if that is over the limit, a start of it that is. */
    <T> T readUntilOver(String tenant, RequestContent content, long limit, Function<byte[], T> use) {
        int reserved = 0;
        try {
            ByteArrayOutputStream body = new ByteArrayOutputStream();
            InputStream in = content.bytes();
            for (byte[] chunk = in.readNBytes(CHUNK_BYTES); chunk.length > 0; chunk = in.readNBytes(CHUNK_BYTES)) {
                if (!budget.tryGrow(tenant, reserved, chunk.length)) {
                    throw ApiException.unavailable(
                            ErrorCode.OVERLOADED,
                            "The API holds as many uploads of this tenant as it may; try again shortly");
                }
                reserved += chunk.length;
                body.writeBytes(chunk);
                if (reserved > limit) {
                    break;
                }
            }
            return use.apply(body.toByteArray());
        } catch (IOException e) {
            throw cutShort();
        } finally {
            budget.giveBack(tenant, reserved);
        }
    }

    static ApiException cutShort() {
        return ApiException.invalid("The body could not be read to its end");
    }

    static ApiException tooLarge(long limit) {
        return ApiException.tooLarge("The body is over the limit of " + limit + " bytes");
    }
}
