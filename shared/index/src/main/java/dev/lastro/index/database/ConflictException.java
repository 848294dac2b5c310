package dev.lastro.index.database;

import dev.lastro.client.model.ErrorCode;

/** An operation that the index's present state does not allow. The message says what to do. */
public class ConflictException extends RuntimeException {

    private final ErrorCode code;

    public ConflictException(ErrorCode code, String message) {
        super(message);
        this.code = code;
    }

    public ErrorCode code() {
        return code;
    }
}
