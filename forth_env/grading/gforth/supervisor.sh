# Runs one job at a time until its input ends, so a sandbox ends with the process that started it.
# It needs only a POSIX shell, head, cat and rm, and starts in an empty folder of its own.
#
# Arguments: gforth's limit on memory in KiB, then the command that starts gforth.
# In:  "MARK SIZE SECONDS", then SIZE bytes. Once the job runs, an empty line asks for gforth's line
#      of /proc, and "k" kills it. SECONDS of CPU end a job that nobody is left to kill.
# Out: "running", and the answers to those questions. Then MARK, which gforth never learns, and four
#      parts that each end with it: the exit status with `times`, the packets, gforth's output, and
#      its messages.

memory=$1
shift
folder=$PWD
export HOME="$folder" LANG=C GFORTH_ENV=off
rm -f sh
if [ $$ = 1 ]; then queues='/dev/mqueue/*'; else queues= && trap 'cd / && rm -rf "$folder"' EXIT; fi
trap 'exit 1' PIPE
exec 3<&0

# Only gforth gets a locale, since loading one is a third of the time that head, cat or rm takes.
confine() {
    export LANG=C.UTF-8
    ulimit -c 0 && ulimit -f 16384 && ulimit -v "$memory" &&
        { ulimit -u "$processes" 2>/dev/null || ulimit -p "$processes"; }
}

# gforth needs no other process. An emulator under it needs threads, which count as processes, and
# may reserve much address space. If nothing helps, the first job shows what is wrong.
starts() { (confine && exec "$@" -e bye) </dev/null >/dev/null 2>&1; }
for limits in "0 $memory" "64 $memory" "4096 $memory" "4096 unlimited" "0 $memory"; do
    processes=${limits% *} memory=${limits#* }
    starts "$@" 2>/dev/null && break
done
echo up

while read -r mark size seconds; do
    [ -n "$size" ] || continue
    head -c "$size" >job.fs
    (confine && ulimit -t "$seconds" && exec "$@" job.fs) </dev/null >output 2>messages 3<&- &
    job=$!
    (
        # If the reader has gone, an answer must not end this before it has killed the job.
        trap '' PIPE
        echo running
        while read -r order && [ -z "$order" ]; do
            read -r line <"/proc/$job/stat"
            echo "$line"
        done
        kill -9 "$job"
    ) <&3 2>/dev/null &
    watcher=$!
    wait "$job" 2>/dev/null
    status=$?
    # Only the first process of a PID namespace knows that all the others are its own.
    if [ $$ = 1 ]; then kill -9 -1; else kill -9 "$watcher"; fi 2>/dev/null
    wait 2>/dev/null
    echo "$mark$status"
    times
    # The job may have filled the folder, or put anything in the place of a file.
    if true >job.fs && [ ! -e mark ] && echo "$mark" >mark; then
        cat mark packets mark output mark messages mark
    else
        printf '%s\n' "$mark" "$mark" "$mark" "$mark"
    fi 2>/dev/null
    rm -rf ./* ./.[!.]* ./..?* $queues || exit 1
done
