package GNAT.CGI.Debug is
   function Text_Output return String;
   function HTML_Output return String;
end GNAT.CGI.Debug;
