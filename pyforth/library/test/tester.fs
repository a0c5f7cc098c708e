\ Tests in the older form  { code -> results }  whose numbers are hexadecimal.

require ./ttester.fs

: { ( -- )  t{ ;
: } ( ... -- )  }t ;

hex
