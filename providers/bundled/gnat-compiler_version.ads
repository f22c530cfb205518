generic
package GNAT.Compiler_Version with Pure is
   function Version return String;
end GNAT.Compiler_Version;
