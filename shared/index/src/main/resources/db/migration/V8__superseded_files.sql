-- A letter's file goes when the transaction ends, since the same one may keep the write as a new, superseded letter.
drop trigger release_spooled_file on letters;

create constraint trigger release_spooled_file after delete on letters deferrable initially deferred
    for each row when (old.spool_id is not null) execute function release_spooled_file();
