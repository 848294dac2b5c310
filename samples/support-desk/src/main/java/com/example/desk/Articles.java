package com.example.desk;

import jakarta.persistence.LockModeType;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.springframework.data.jpa.repository.JpaRepository;
import org.springframework.data.jpa.repository.Lock;
import org.springframework.data.jpa.repository.Modifying;
import org.springframework.data.jpa.repository.Query;
import org.springframework.transaction.annotation.Transactional;

interface Articles extends JpaRepository<Article, String> {

    @Lock(LockModeType.PESSIMISTIC_WRITE)
    Optional<Article> findLockedById(String id);

    /** Changes nothing if the article has been written again since. */
    @Transactional
    @Modifying
    @Query("update Article set badge = :badge where writeId = :writeId")
    void setBadge(@Nullable UUID writeId, String badge);
}
