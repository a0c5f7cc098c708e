"""The words that no submission may use: they reach a shell, a file or foreign code.

The list makes every grader fail such code alike. What keeps the host safe is the sandbox.
"""

_SHELL = """
    sh sh$ sh-get system (system) open-pipe close-pipe getenv setenv unsetenv environ
    edit disasm-gdb s` extern-g edit-file-cmd editor-cmd env$, translate-env rectype-env
    get-host? auto-color is-xterm? is-color-terminal? ?gforth-init load-rc load-rc0
    utf-8-cold check-gdb-syntax discode gdb-addr-sep-char g g-once gg
"""
_PROCESSES = """
    fork() (fork) fork+exec execvp posix_spawnp exit() (kill) create_pipe
    newtask newtask4 task execute-task kill-task pthread_create pthread_kill pthread_exit
    kill (activate) (pass) initiate send-event (stop)
"""
_FILES = """
    open-file create-file close-file delete-file rename-file resize-file reposition-file
    read-file read-line (read-line) write-file write-line emit-file flush-file key-file (key-file)
    key?-file file-position file-size file-status file-eof? slurp-file slurp-fid
    $slurp $slurp-file $slurp-line $+slurp $+slurp-file $[]slurp $[]slurp-file read-csv
    locale-csv locale-csv-out
    open-fpath-file open-path-file open-ofile force-open file>fpath file>path
    open-dir read-dir close-dir get-dir set-dir =mkdir mkdir-parents rmdir
    traverse-dir traverse-matched-dir savesystem dump-fi
    open fdopen freopen fd>file read write close fcntl ioctl ioctl2
    link symlink readlink mknod mkstemp getcwd
    include included included1 include-file require required needs
    execute-parsing-file execute-parsing-named-file execute-path-file
    open-blocks use block buffer load thru +load +thru list save-buffer save-buffers flush
    block-included get-block-fid block-position updated? flush-blocks
    whereg delete-whereg history-file history-cold get-history write-history open-doc
    view>buffer included-buffer try-read-dir update-image-included-files prepare-for-dump
    locate xt-locate view help help-word help-section process-args (process-args) script?
    args-required args-required1 cold process-option dump-sections
    check-path expand-file prepend-file >include-auto-extension located-buffer .whereline
    get-line hist-pos hist-setpos >included
"""
# With these, `type` would write to any open file, such as the one that takes the results.
_STREAMS = """
    outfile-execute outfile-id infile-execute infile-id debug-fid stderr
    c-source-file-execute c-source-file-id
"""
_FOREIGN_CODE = """
    code ;code abi-code ;abi-code abi-call call-c call-c# call-c@ wcall
    open-lib open-lib2 lib-sym lib-sym2 add-lib c-library c++-library c-library-name c-function \\c
    end-c-library compile-wrapper-function compile-wrapper-function1 reopen-libs clear-libs
    open-warp open-wrappers link-wrapper-function c-function-ft init-c-source-file
    c-library-name-create c-named-library-name c-tmp-library-name save-c-prefix-line c-lib
"""
# It picks any recognizer by name, as in `name?dup`, and so would reach all of the above.
_BY_NAME = "rec-meta"

FORBIDDEN_WORDS = tuple(
    " ".join([_SHELL, _PROCESSES, _FILES, _STREAMS, _FOREIGN_CODE, _BY_NAME]).split()
)
